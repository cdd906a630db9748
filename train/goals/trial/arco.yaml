- say: How are mugs selling? Filter the report to that category
  kind: widget
  want: {view.category: 'Mugs'}
  solve: |
    click #category .arco-select-view
    click .arco-cascader-option:has-text("Kitchen")
    click .arco-cascader-option:has-text("Tableware")
    click .arco-cascader-option:has-text("Mugs")
- say: just the Leipzig warehouse
  kind: widget
  want: {view.warehouse: 'Leipzig'}
  solve: |
    click #warehouse .arco-select-view
    click [data-key=Germany] .arco-tree-node-switcher-icon
    click text=Leipzig
- say: Count wholesale instead of phone sales, and keep the web shop
  kind: widget
  want: {view.channels: 'Web shop,Wholesale'}
  solve: |
    click .arco-tag:has-text("Phone") .arco-tag-close-btn
    click #channels .arco-select-view-suffix
    click .arco-select-option:has-text("Wholesale")
- say: Show sales from 3 February to 17 March 2026, week by week
  kind: widget
  want: {view.period: '2026-02-03,2026-03-17', view.group: 'Week'}
  solve: |
    click text=Week
    click #period input >> nth=0
    fill #period input >> nth=0 => 2026-02-03
    click #period input >> nth=1
    fill #period input >> nth=1 => 2026-03-17
    press #period input >> nth=1 => Enter
- say: Only items priced up to $50
  kind: widget
  want: {view.price: '0,50'}
  solve: |
    click .arco-slider-dot >> nth=1
- say: Leave out refunds and anything rated below three stars
  kind: widget
  want: {view.refunds: 'false', view.rating: '3'}
  solve: |
    click role=switch
    click .arco-rate-character >> nth=2
- say: Tag the mug "handmade" and drop the sale keyword
  kind: widget
  from: /product.html
  want: {product.keywords: 'ceramic,handmade'}
  solve: |
    click .arco-tag:has-text("sale") .arco-tag-close-btn
    fill #keywords input => handmade
    press #keywords input => Enter
    click role=button[name="Save"]
    see text=was saved
- say: We now buy this from Kiln House, and there are 125 in stock
  kind: widget
  from: /product.html
  want: {product.supplier: 'Kiln House', product.stock: '125'}
  solve: |
    click #supplier .arco-select-view
    click .arco-select-option:has-text("Kiln House")
    fill #stock input => 125
    click role=button[name="Save"]
    see text=was saved
- say: Move the product's dispatch deadline to half past four in the afternoon
  kind: widget
  want: {product.cutoff: '16:30'}
  solve: |
    click role=link[name="Product"]
    click #cutoff input
    fill #cutoff input => 16:30
    click role=button[name="Ok"]
    click role=button[name="Save"]
    see text=was saved
- say: Ship with FedEx and GLS as well
  kind: widget
  from: /product.html
  want: {product.carriers: 'DHL,FedEx,GLS,UPS'}
  solve: |
    click text=Shipping
    click text=FedEx
    click text=GLS
    click .arco-transfer-operations button >> nth=0
    click role=button[name="Save"]
    see text=was saved
- say: stop using UPS for this mug
  kind: widget
  from: /product.html
  want: {product.carriers: 'DHL'}
  solve: |
    click text=Shipping
    click text=UPS
    click .arco-transfer-operations button >> nth=1
    click role=button[name="Save"]
    see text=was saved
- say: Start selling it in all the Asian markets except Korea, and keep Norway
  kind: widget
  from: /product.html
  want: {product.markets: 'Japan,Norway,Vietnam'}
  solve: |
    click text=Markets
    click [data-key=Asia] .arco-tree-node-switcher-icon
    click [data-key=Japan] .arco-checkbox
    click [data-key=Vietnam] .arco-checkbox
    click role=button[name="Save"]
    see text=was saved
- say: Put the biggest orders at the top
  kind: widget
  from: /orders.html
  want: {view.sort: 'total descend'}
  solve: |
    click th:has-text("Total")
    click th:has-text("Total")
- say: Mark orders 4102 and 4104 as shipped
  kind: widget
  from: /orders.html
  want: {'marked 4102 [12].status': Shipped, 'marked 4104 [12].status': Shipped}
  may: ['view\.(page|sort)']
  solve: |
    click tr:has-text("4102") .arco-checkbox
    click tr:has-text("4104") .arco-checkbox
    click text=Bulk actions
    click text=Mark as
    click text=Shipped
- say: Greta Hahn's parcel arrived damaged, so refund her order
  kind: widget
  want: {refund 1.order: '4107', refund 1.reason: 'Damaged'}
  may: ['view\.(page|sort)']
  solve: |
    click role=link[name="Orders"]
    click .arco-pagination-item:text-is("2")
    click tr:has-text("Greta") button
    click #reason .arco-select-view
    click text=Damaged
    click text=Issue refund
- say: Refund 4103 because we sent the wrong item, and put the goods back in stock
  kind: widget
  from: /orders.html
  want: {refund 1.order: '4103', refund 1.reason: 'Wrong item', refund 1.restock: 'true'}
  may: ['view\.(page|sort)']
  solve: |
    click tr:has-text("4103") button
    click #reason .arco-select-view
    click text=Wrong item
    click text=Return items to stock
    click text=Issue refund
